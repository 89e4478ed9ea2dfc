SELECT total
FROM sales.order
JOIN public.regions ON TRUE
