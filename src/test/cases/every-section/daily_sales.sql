SELECT CAST(ordered_at AS DATE) AS day, SUM(total) AS total
FROM sales.orders
GROUP BY 1
