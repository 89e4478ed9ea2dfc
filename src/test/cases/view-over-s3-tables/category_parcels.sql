-- One row for each parcel and day, which Redshift can maintain without starting again.
SELECT category_id, scanned_on, parcel_id, COUNT(*) AS scans
FROM depot_ext.scans
GROUP BY category_id, scanned_on, parcel_id;
