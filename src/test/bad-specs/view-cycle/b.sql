SELECT x FROM reports.c
