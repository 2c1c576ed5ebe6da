"""The stages that turn a file into tables. `gcwsim.tables.reader` is the way in.

1. Cells: `cuts`, with `markup` and `pasted`, gives each way to cut a text into a sheet of cells.
2. Blocks: `blocks` finds the lines that belong together, after `mending` has put them straight.
3. Layout: each of `layouts` explains a whole block as rolls, columns and results, or declines.
4. Standing: `captions` finds the title, and `standing` says whether the table is rolled on.
5. Grid: `build` checks and spells the labels and results.

`finder` runs the first four. The dice and the meaning of the results come from the Grid.
"""
