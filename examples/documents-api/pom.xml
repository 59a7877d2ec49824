<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.cupo</groupId>
    <artifactId>cupo-examples</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>cupo-example-documents-api</artifactId>
  <packaging>war</packaging>
  <description>Slots, capacities and MCP</description>

  <dependencies>
    <dependency>
      <groupId>dev.cupo</groupId>
      <artifactId>cupo-admin</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.cupo</groupId>
      <artifactId>cupo-redis</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>tools.jackson.jakarta.rs</groupId>
      <artifactId>jackson-jakarta-rs-json-provider</artifactId>
      <version>${jackson.version}</version>
    </dependency>
    <dependency>
      <groupId>io.modelcontextprotocol.sdk</groupId>
      <artifactId>mcp</artifactId>
      <version>2.2.0</version>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-jdk14</artifactId>
      <version>2.0.20</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>dev.cupo</groupId>
      <artifactId>cupo-redis</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
