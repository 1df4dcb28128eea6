"""Reading one page: its forms, fields, text, prices and pictures."""
