lucivox_add_plugin(mgh mgh.json mgh.cpp)
