lucivox_add_plugin(mrc mrc.json mrc.cpp)
