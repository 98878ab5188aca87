# CPack runs this on the staged files, to put them where and how Debian wants them.

set(share ${CPACK_TEMPORARY_DIRECTORY}/usr/share)
file(RENAME ${share}/doc/wendway/LICENSE ${share}/doc/wendway/copyright)
if(EXISTS ${share}/man)
  execute_process(COMMAND gzip -9n ${share}/man/man1/wendway.1 COMMAND_ERROR_IS_FATAL ANY)
  file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
endif()
