# Writes build_commit.h for the checkout at SOURCE, touching it only if it changed.
set(commit "")
if(EXISTS "${SOURCE}/.git")
  execute_process(COMMAND git --no-optional-locks describe --always --dirty --abbrev=40 --exclude=*
                  WORKING_DIRECTORY "${SOURCE}" OUTPUT_VARIABLE commit OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
endif()
file(CONFIGURE OUTPUT build_commit.h CONTENT "#define BUILD_COMMIT \"${commit}\"\n")
