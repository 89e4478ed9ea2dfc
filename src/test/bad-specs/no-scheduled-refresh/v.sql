SELECT page FROM events_ext.clicks
