@param String id
${id}
