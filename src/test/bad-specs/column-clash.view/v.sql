SELECT MAX(total), MAX(dt) FROM sales.orders
