"""What games share. Its declarations import no numba; its kernels do."""
