"""Everything around a site's map: the title, rulers, markers and key."""
