# Finds fonts among the system's or conda's packages.

# lucivox_find_font(VARIABLE PATTERN...)
function(lucivox_find_font variable)
    set(patterns "")
    foreach(prefix IN LISTS CMAKE_PREFIX_PATH ITEMS /usr /usr/local)
        foreach(folder fonts share/fonts/* share/fonts/*/* lib/python3*/site-packages/qtawesome/fonts)
            list(TRANSFORM ARGN PREPEND ${prefix}/${folder}/ OUTPUT_VARIABLE here)
            list(APPEND patterns ${here})
        endforeach()
    endforeach()
    file(GLOB found ${patterns})
    if(found AND NOT ${variable})
        list(GET found 0 first)
        set(${variable} ${first} CACHE FILEPATH "A font file")
    endif()
endfunction()

# The font of figures goes beside the libraries, so that an installed copy needs no font package.
lucivox_find_font(LUCIVOX_FIGURE_FONT Inter-Medium.otf)
if(NOT LUCIVOX_FIGURE_FONT)
    message(FATAL_ERROR "Lucivox needs the font Inter; install it, or set LUCIVOX_FIGURE_FONT")
endif()
find_file(LUCIVOX_FONT_LICENSE NAMES copyright LICENSE.txt NO_DEFAULT_PATH
    PATHS /usr/share/doc/fonts-inter /usr/share/licenses/rsms-inter-fonts)

set(fonts ${PROJECT_BINARY_DIR}/lib/lucivox/fonts)
configure_file(${LUCIVOX_FIGURE_FONT} ${fonts}/Inter-Medium.otf COPYONLY)
if(LUCIVOX_FONT_LICENSE)
    configure_file(${LUCIVOX_FONT_LICENSE} ${fonts}/Inter-LICENSE.txt COPYONLY)
endif()
