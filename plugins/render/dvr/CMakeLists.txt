lucivox_add_plugin(dvr dvr.cu)
