# Copies the font of figures beside the libraries, so that an installed copy needs no font package.

find_file(LUCIVOX_FIGURE_FONT Inter-Medium.otf REQUIRED
    PATHS /usr /usr/local ${CMAKE_PREFIX_PATH}
    PATH_SUFFIXES share/fonts/opentype/inter share/fonts/inter share/fonts/rsms-inter-fonts)
find_file(LUCIVOX_FONT_LICENSE NAMES copyright LICENSE.txt NO_DEFAULT_PATH
    PATHS /usr/share/doc/fonts-inter /usr/share/licenses/rsms-inter-fonts)

set(fonts ${PROJECT_BINARY_DIR}/lib/lucivox/fonts)
configure_file(${LUCIVOX_FIGURE_FONT} ${fonts}/Inter-Medium.otf COPYONLY)
if(LUCIVOX_FONT_LICENSE)
    configure_file(${LUCIVOX_FONT_LICENSE} ${fonts}/Inter-LICENSE.txt COPYONLY)
endif()
