# lucivox_embed(TARGET NAME FILE)
# Puts a file's bytes in a target, as `std::string_view lucivox::embedded::NAME()`.
function(lucivox_embed target name file)
    set(source ${CMAKE_CURRENT_BINARY_DIR}/embedded/${name}.cpp)
    file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [=[
#include <string_view>

asm(R"(.pushsection .rodata
@name@First: .incbin "@file@"
@name@End: .popsection)");
extern "C" [[gnu::visibility("hidden")]] const char @name@First[], @name@End[];

namespace lucivox::embedded {
std::string_view @name@() { return {@name@First, @name@End}; }
}
]=])
    target_sources(${target} PRIVATE ${source})
    set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS ${file} SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
