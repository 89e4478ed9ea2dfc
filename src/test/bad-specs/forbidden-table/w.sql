SELECT email FROM sales_analysts.orders
