"""Greek Civil War. Section numbers in comments are those that the chart sheet cites."""
