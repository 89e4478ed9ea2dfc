SELECT category_id, c.department, p.scanned_on, SUM(p.scans) AS scans, COUNT(p.parcel_id) AS parcels
FROM reports.category_parcels p
JOIN public.categories c USING (category_id)
GROUP BY category_id, c.department, p.scanned_on;
