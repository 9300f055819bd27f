lucivox_add_plugin(minip minip.cu)
