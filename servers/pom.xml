<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.cupo</groupId>
    <artifactId>cupo-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>cupo-servers</artifactId>
  <packaging>pom</packaging>
  <description>Server adapters and the suite that all servers pass</description>

  <modules>
    <module>tomcat</module>
    <module>jetty</module>
    <module>jakarta-ee</module>
    <module>spring-boot</module>
    <module>suite</module>
  </modules>
</project>
