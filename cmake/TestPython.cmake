# The tests need NumPy, which the first python3 on the PATH may lack while the system's has it.

if(NOT Python3_EXECUTABLE)
  find_program(FIRST_PYTHON python3)
  foreach(python ${FIRST_PYTHON} /usr/bin/python3)
    execute_process(COMMAND ${python} -c "import numpy" RESULT_VARIABLE failed ERROR_QUIET)
    if(NOT failed)
      set(Python3_EXECUTABLE ${python} CACHE FILEPATH "The Python that runs the tests" FORCE)
      break()
    endif()
  endforeach()
endif()
