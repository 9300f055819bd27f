find_package(pugixml REQUIRED)
pkg_check_modules(VTK_CODECS REQUIRED IMPORTED_TARGET liblz4 liblzma)

lucivox_add_plugin(vtk vtk.json vtk.cpp vtk_arrays.cpp vtk_legacy.cpp vtk_pieces.cpp
                   vtk_xml.cpp vtk_xml_data.cpp
                   LINK pugixml::pugixml PkgConfig::VTK_CODECS)
