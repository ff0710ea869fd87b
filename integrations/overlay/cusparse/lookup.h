// The overlay defines dlsym, for programs that take functions from the real library's handle.
#pragma once

typedef void *bt_dlsym(void *library, const char *name);

// The dlsym that the program would have called.
bt_dlsym *bt_next_dlsym(void);
