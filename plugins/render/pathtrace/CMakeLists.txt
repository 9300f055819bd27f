lucivox_add_plugin(pathtrace pathtrace.cu)
