-- The last 90 days of stock, at today's prices.
SELECT s.counted_on, SUM(s.on_hand * p.price) AS stock_value
FROM reports.daily_stock s
JOIN sales.products p ON p.sku = s.sku
WHERE s.counted_on >= DATEADD(day, -90, CURRENT_DATE)
GROUP BY s.counted_on;
