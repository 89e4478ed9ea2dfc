SELECT dt AS day, SUM(o.totl) AS revenue
FROM sales.orders o
GROUP BY 1
