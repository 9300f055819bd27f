lucivox_add_plugin(mip mip.cu)
