lucivox_add_plugin(iso iso.cu)
