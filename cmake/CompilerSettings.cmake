set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_C_VISIBILITY_PRESET hidden)

add_compile_options(-Wall -Wextra -Wshadow -Wformat=2 -Wno-format-nonliteral
                    $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes>)
# A fused multiply-add rounds differently, and a seed must mean the same grid on every platform.
add_compile_options(-ffp-contract=off)

if(GRIDBENCH_WERROR)
  add_compile_options(-Werror)
endif()
if(GRIDBENCH_SANITIZE)
  add_compile_options(-fsanitize=${GRIDBENCH_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${GRIDBENCH_SANITIZE})
endif()
