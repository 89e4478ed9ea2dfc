SELECT SPLIT_PART(email, '@', 2) AS domain FROM sales.customers
