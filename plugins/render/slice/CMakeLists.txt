lucivox_add_plugin(slice slice.cu)
