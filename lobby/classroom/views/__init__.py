"""A class's routes. They read the request and answer; the deeds are done elsewhere."""
