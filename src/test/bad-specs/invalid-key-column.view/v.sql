SELECT sku, tags AS labels FROM sales.products
