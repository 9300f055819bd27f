# A library of its own, so that only the readers of chunked formats load these codecs.
pkg_check_modules(CHUNK_CODECS REQUIRED IMPORTED_TARGET blosc libisal liblz4 liblzf libzstd)

lucivox_add_library(filters filters)
target_link_libraries(lucivox-filters PUBLIC lucivox::volume PRIVATE PkgConfig::CHUNK_CODECS)
target_compile_options(lucivox-filters PRIVATE -O3)
