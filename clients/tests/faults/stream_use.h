// Counts what the library puts on its streams, and how often it waits.
#pragma once

typedef struct {
    int launches;
    int copies_and_fills;
    int stream_waits;
    int device_waits;
} stream_use;

// Since the last call.
stream_use take_stream_use(void);
