SELECT COUNT(*) AS customers FROM sales.customers
