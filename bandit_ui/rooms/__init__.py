"""A live class: its store, its routes and the phones' page. It knows no topic."""
