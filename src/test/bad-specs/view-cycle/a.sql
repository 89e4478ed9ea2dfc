SELECT x FROM reports.b
