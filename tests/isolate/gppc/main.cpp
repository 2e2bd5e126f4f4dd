#ifndef __clang_analyzer__
#error "an entry's own main.cpp must be left out"
#endif
