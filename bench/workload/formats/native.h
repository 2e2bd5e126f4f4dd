/* The native format, which docs/formats.md specifies. Files of every version must open for ever. */
#pragma once

#define NATIVE_MAGIC "gridbench map"
#define NATIVE_VERSION 1
