SELECT dt, status, COUNT(*) AS orders, SUM(total) AS revenue
FROM history_ext.order_history
GROUP BY dt, status
