from gcwsim.cli import main

main()
