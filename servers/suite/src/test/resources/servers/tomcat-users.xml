<tomcat-users>
  <user username="ana" password="right" roles="staff"/>
  <user username="luis" password="right" roles="guest"/>
</tomcat-users>
