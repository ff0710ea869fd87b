#pragma once

// The kernels that the real rocSPARSE has asked for.
extern int real_launches;
