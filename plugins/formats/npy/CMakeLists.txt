lucivox_add_plugin(npy npy.json npy.cpp)
