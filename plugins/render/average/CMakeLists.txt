lucivox_add_plugin(average average.cu)
