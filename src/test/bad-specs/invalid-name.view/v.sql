SELECT MAX(total) AS xmax FROM sales.orders
