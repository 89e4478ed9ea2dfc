datasets:
	customers: {}
