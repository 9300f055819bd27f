lucivox_add_plugin(montage montage.cu)
