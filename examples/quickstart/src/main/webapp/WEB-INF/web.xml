<?xml version="1.0" encoding="UTF-8"?>
<web-app xmlns="https://jakarta.ee/xml/ns/jakartaee" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="https://jakarta.ee/xml/ns/jakartaee https://jakarta.ee/xml/ns/jakartaee/web-app_6_0.xsd"
         version="6.0">
  <context-param>
    <param-name>cupo.limit.greetings.rate</param-name>
    <param-value>5/minute</param-value>
  </context-param>
  <context-param>
    <param-name>cupo.limit.greetings.paths</param-name>
    <param-value>/api/hello, /api/hola</param-value>
  </context-param>

  <!-- Optional, from cupo-admin: the console, which is absent if there is no token, and a public list of the limits. -->
  <context-param>
    <param-name>cupo.admin.token</param-name>
    <param-value>${CUPO_ADMIN_TOKEN:}</param-value>
  </context-param>
  <context-param>
    <param-name>cupo.publish.page</param-name>
    <param-value>/limits</param-value>
  </context-param>
</web-app>
