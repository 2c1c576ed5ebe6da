"""Rules in a spreadsheet: a whole workbook, or one list from a sheet or a CSV file."""
