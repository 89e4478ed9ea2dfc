SELECT dt,
  COUNT(DISTINCT customer_id) AS buyers,
  MEDIAN(total) AS typical
FROM sales.orders
GROUP BY dt
