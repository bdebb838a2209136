# Locations, paths, fields and crowds, mostly through the public header.
