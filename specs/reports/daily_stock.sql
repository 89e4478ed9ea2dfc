SELECT counted_on, sku, SUM(on_hand) AS on_hand
FROM sales_ext.inventory
GROUP BY counted_on, sku;
