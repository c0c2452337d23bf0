"""One style for every chart, and the charts of distributions. matplotlib is imported when used."""
